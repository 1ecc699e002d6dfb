# From the repository's root: docker build --file deploy/Dockerfile --tag whitecell .
FROM python:3.12-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/whitecell \
    && /opt/whitecell/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.12-slim-bookworm
# The fonts are for the maps and charts of Word reports.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin whitecell \
    && install --directory --owner whitecell --mode 700 /data
COPY --from=build /opt/whitecell /opt/whitecell
ENV PATH=/opt/whitecell/bin:$PATH WHITECELL_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=30s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["whitecell"]
# This is HTTPS, unless FORWARDED_ALLOW_IPS declares a proxy. Loopback, as above, is always plain.
CMD ["serve", "--host", "0.0.0.0", "--quiet"]
