// Likes, votes and reposts. They show at once, and are taken back if the server refuses.

import { put, remove } from "../api/client.js";
import * as session from "../api/session.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { path } from "../lib/links.js";
import { toast, toastProblem } from "./toast.js";

const FLAGS = { like: "liked", downvote: "downvoted", repost: "reposted" };
const REPLACES = { like: "downvoted", downvote: "liked" };

/** `vote` is a like, or in a community the two arrows and the score. */
export function reactions(post) {
  let viewer = post.viewer;
  let confirmed = viewer;
  let sending = Promise.resolve();

  function toggle(kind) {
    if (!session.user()) return toast("Sign in to do that.");
    const on = !viewer[FLAGS[kind]];
    const replaced = on && REPLACES[kind] && { [REPLACES[kind]]: false };
    const wanted = { ...viewer, ...replaced, [FLAGS[kind]]: on };
    show(wanted);
    // In turn, so that the last of several quick presses is the one that stays.
    sending = sending.then(async () => {
      try {
        const answer = await (on ? put : remove)(path`/v1/posts/${post.id}/${kind}`);
        confirmed = answer?.viewer ?? { ...confirmed, [FLAGS[kind]]: false };
      } catch (problem) {
        toastProblem(problem);
      }
      if (viewer === wanted) show(confirmed);
    });
  }

  // The server's counts follow within seconds, so the viewer's own change is added here.
  const count = (name, flag) =>
    Math.max(post.counts[name] - post.viewer[flag], 0) + Number(viewer[flag]);

  function show(state) {
    viewer = state;
    for (const [kind, each] of Object.entries(buttons)) each.ariaPressed = viewer[FLAGS[kind]];
    const score = count("likes", "liked") - count("downvotes", "downvoted");
    votes.textContent = score || post.community ? number(score) : "";
    reposts.textContent = count("reposts", "reposted") ? number(count("reposts", "reposted")) : "";
  }

  function button(kind, iconName, label, total) {
    const attributes = { title: label, onclick: () => toggle(kind) };
    return h(`button.action.${kind}`, attributes, icon(iconName), h("span.unseen", label), total);
  }

  const [votes, reposts] = [h("span.count"), h("span.count")];
  const buttons = {
    like: post.community ? button("like", "up", "Upvote") : button("like", "heart", "Like", votes),
    downvote: button("downvote", "down", "Downvote"),
    repost: button("repost", "repost", "Repost", reposts),
  };
  show(viewer);
  return {
    vote: post.community ? h("span.votes", buttons.like, votes, buttons.downvote) : buttons.like,
    repost: buttons.repost,
  };
}
