// Uploads an image: announce it, send it to the bucket, and wait for the worker's verdict.

import { path } from "../lib/links.js";
import { sleep } from "../lib/sleep.js";
import { get, post } from "./client.js";
import { Problem, reach } from "./http.js";

// Each look costs one of the minute's reads, so they grow further apart.
const WAITS_MS = [400, 800, 1500, 3000, 6000, 12_000, 24_000];

/** The id of the media, once it is ready to be posted. */
export async function upload(file, alt) {
  const media = await post("/v1/media", { content_type: file.type, size: file.size, alt });
  const form = new FormData();
  for (const [name, value] of Object.entries(media.upload.fields)) form.append(name, value);
  form.append("file", file);
  const sent = await reach(media.upload.url, { method: "POST", body: form });
  if (!sent.ok) throw new Problem({ detail: "The image could not be uploaded." });

  for (const wait of WAITS_MS) {
    await sleep(wait);
    const { status, reason } = await get(path`/v1/media/${media.id}`);
    if (status === "ready") return media.id;
    if (status === "rejected") throw new Problem({ detail: reason });
  }
  throw new Problem({ detail: "The image is taking too long. Try again." });
}
