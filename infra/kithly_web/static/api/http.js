// One request, and what can go wrong with it.

export class Problem extends Error {
  constructor({ status = 0, detail, retryAfter = 0 }) {
    super(detail);
    Object.assign(this, { status, retryAfter });
  }
}

export async function reach(url, options) {
  try {
    return await fetch(url, options);
  } catch {
    throw new Problem({ detail: "The server cannot be reached. Is it still running?" });
  }
}

export async function send(method, url, { body, token, headers } = {}) {
  const response = await reach(url, {
    method,
    body: JSON.stringify(body),
    headers: {
      ...headers,
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  });
  if (response.ok) return response.status === 204 ? null : response.json();
  throw new Problem({
    ...(await response.json().catch(() => ({ detail: response.statusText }))),
    status: response.status,
    retryAfter: Number(response.headers.get("Retry-After")),
  });
}
