// Runs in CloudFront before its cache, and lets through only links that media/links.py signed.
const crypto = require("crypto");

const KEY = "__KEY__";

function handler(event) {
  const request = event.request;
  const expires = (request.querystring.expires || {}).value || "";
  const given = (request.querystring.signature || {}).value || "";
  const signature = sign(request.uri + "?" + expires).slice(0, 32);
  // Compared as digests, so that the time taken tells nothing of the right signature.
  if (sign(given) === sign(signature) && Number(expires) * 1000 > Date.now()) {
    return request;
  }
  return { statusCode: 403, statusDescription: "Forbidden" };
}

function sign(text) {
  return crypto.createHmac("sha256", KEY).update(text).digest("hex");
}
