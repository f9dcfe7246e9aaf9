// Signing in, up and out.

import { remove, renewed } from "./client.js";
import { Problem, send } from "./http.js";
import * as session from "./session.js";

export const signIn = async (body) => session.save(await send("POST", "/v1/sessions", { body }));
export const signUp = async (body) => session.save(await send("POST", "/v1/users", { body }));

export async function signOut() {
  try {
    await remove("/v1/sessions/current");
  } finally {
    session.forget();
  }
}

export async function signInWithLink({ access_token, refresh_token }) {
  // Going back to a refresh token that has been replaced would end the session.
  if (session.current()?.link === access_token) return;
  let started;
  try {
    const user = await send("GET", "/v1/me", { token: access_token });
    started = { user, access_token, refresh_token };
  } catch (problem) {
    if (problem.status !== 401) throw problem;
    started = await renewed({ refresh_token });
  }
  if (!started) {
    throw new Problem({ detail: "This link no longer works. Restart the server for a new one." });
  }
  session.save({ ...started, link: access_token });
}
