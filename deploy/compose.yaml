# PostgreSQL, two nodes and a TLS proxy. docs/operations.md says what to put in .env and tls/.

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    WHITECELL_DATABASE_URL: postgresql://whitecell:${POSTGRES_PASSWORD:?Set it in .env}@database/whitecell
    WHITECELL_ADMIN_TOKEN: ${WHITECELL_ADMIN_TOKEN:?Set it in .env}
    WHITECELL_METRICS_TOKEN: ${WHITECELL_METRICS_TOKEN:-}
    WHITECELL_URL: ${WHITECELL_URL:-}
    WHITECELL_MAIL_SERVER: ${WHITECELL_MAIL_SERVER:-}
    WHITECELL_WEBHOOK_HOSTS: ${WHITECELL_WEBHOOK_HOSTS:-}
    WHITECELL_OIDC_ISSUER: ${WHITECELL_OIDC_ISSUER:-}
    WHITECELL_OIDC_CLIENT_ID: ${WHITECELL_OIDC_CLIENT_ID:-}
    WHITECELL_OIDC_CLIENT_SECRET: ${WHITECELL_OIDC_CLIENT_SECRET:-}
    WHITECELL_OIDC_SCOPES: ${WHITECELL_OIDC_SCOPES:-}
    WHITECELL_FACILITATORS: ${WHITECELL_FACILITATORS:-}
    # Declares the proxy, so the nodes speak plain HTTP. Nothing else can reach them.
    FORWARDED_ALLOW_IPS: "*"
  volumes:
    - key:/data
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped

services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: whitecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=whitecell]
      interval: 2s
      retries: 30
    restart: unless-stopped

  node-1: *node
  node-2: *node

  proxy:
    image: nginx:1.28
    environment:
      WHITECELL_LISTEN: "443"
      WHITECELL_NODE_1: node-1:8000
      WHITECELL_NODE_2: node-2:8000
      WHITECELL_TLS: /etc/whitecell/tls
    volumes:
      - ./nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
      - ./tls:/etc/whitecell/tls:ro
    ports:
      - "443:443"
    depends_on: [node-1, node-2]
    restart: unless-stopped

volumes:
  games:
  key:
