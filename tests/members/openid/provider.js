// A certified OpenID Connect provider, on loopback. Whoever gives a name is signed in by it.

import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const { port, client, people } = JSON.parse(process.argv[2]);
const FORM = `<!doctype html><link rel="icon" href="data:,">
  <form method="post"><input name="person" aria-label="Person"><button>Continue</button></form>`;

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [client],
  claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
});

async function outcome({ req, res }) {
  const accountId = new URLSearchParams(await text(req)).get("person");
  if (!(accountId in people)) return { error: "access_denied" };
  const grant = new provider.Grant({ accountId, clientId: client.client_id });
  grant.addOIDCScope((await provider.interactionDetails(req, res)).params.scope);
  return { login: { accountId }, consent: { grantId: await grant.save() } };
}

provider.use(async (context, next) => {
  if (!context.path.startsWith("/interaction/")) await next();
  else if (context.method === "GET") context.body = FORM;
  else context.redirect(await provider.interactionResult(context.req, context.res, await outcome(context)));
});

provider.listen(port, "127.0.0.1", () => console.log("listening"));
