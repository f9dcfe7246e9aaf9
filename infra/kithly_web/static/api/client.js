// Calls the API as the signed-in user, and refreshes their tokens when they expire.

import { send } from "./http.js";
import * as session from "./session.js";

export const get = (url, query = {}) => call("GET", withQuery(url, query));
export const post = (url, body, headers) => call("POST", url, { body, headers });
export const put = (url, body) => call("PUT", url, { body });
export const remove = (url) => call("DELETE", url);

async function call(method, url, options) {
  const used = session.current();
  try {
    return await send(method, url, { ...options, token: used?.access_token });
  } catch (problem) {
    if (problem.status !== 401 || !used) throw problem;
    // A refresh token works once, so calls and tabs take turns.
    const fresh = await navigator.locks.request("kithly.refresh", () => refresh(used));
    if (fresh?.user.id !== used.user.id) throw problem;
    return send(method, url, { ...options, token: fresh.access_token });
  }
}

async function refresh(stale) {
  const isStillStale = () => session.current()?.access_token === stale.access_token;
  if (isStillStale()) {
    const fresh = await renewed(stale);
    if (isStillStale()) fresh ? session.save({ ...stale, ...fresh }) : session.expire();
  }
  return session.current();
}

/** A new session, or null where this one has ended. */
export async function renewed({ refresh_token }) {
  if (!refresh_token) return null;
  try {
    return await send("POST", "/v1/sessions/refresh", { body: { refresh_token } });
  } catch (problem) {
    if (problem.status === 401) return null;
    throw problem;
  }
}

function withQuery(url, query) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length ? `${url}?${new URLSearchParams(given)}` : url;
}
