// Signs up, follows, posts and reads the feed, through types generated from the OpenAPI document.
import createClient from "openapi-fetch";
import type { components, paths } from "./kithly.js";

declare const process: { argv: string[] };

const api = createClient<paths>({ baseUrl: process.argv[2] });

function must<T>(reply: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (reply.data === undefined) throw new Error(JSON.stringify(reply.error));
  return reply.data;
}

async function signUp(username: string) {
  const body = { username, email: `${username}@example.com`, password: "correct horse battery" };
  const session = must(await api.POST("/v1/users", { body }));
  return { Authorization: `Bearer ${session.access_token}` };
}

const [ada, ben] = [await signUp("ada"), await signUp("ben")];
must(await api.PUT("/v1/users/{user}/follow", { headers: ben, params: { path: { user: "@ada" } } }));
must(await api.POST("/v1/posts", { headers: ada, body: { text: "Hello, Ben" } }));

let feed: components["schemas"]["Post"][] = [];
for (let tries = 0; tries < 40 && feed.length === 0; tries++) {
  await new Promise((resume) => setTimeout(resume, 500));
  feed = must(await api.GET("/v1/feeds/home", { headers: ben, params: { query: { limit: 5 } } })).items;
}

// @ts-expect-error: the types refuse what the server refuses.
const refused = await api.POST("/v1/posts", { headers: ada, body: { text: "Hi", visibility: "all" } });

console.log(
  JSON.stringify({
    feed: feed.map((post) => [post.author?.username, post.text]),
    refused: refused.error?.errors.map((error) => error.field),
  }),
);
