// Buttons that follow a user or join a community, and undo it.

import { put, remove } from "../api/client.js";
import * as session from "../api/session.js";
import { h, oneAtATime } from "../lib/dom.js";
import { path } from "../lib/links.js";
import { toastProblem } from "./toast.js";

export function followButton(user, onChange) {
  if (!user.relationship || user.id === session.user()?.id) return null;
  const labelOf = (ties) => (ties.following && "Following") || (ties.requested && "Requested");
  const url = path`/v1/users/${user.id}/follow`;
  return toggle({ url, state: user.relationship, labelOf, invitation: "Follow", onChange });
}

export function joinButton(community, onChange) {
  if (!session.user() || community.viewer.role === "banned") return null;
  const labelOf = ({ role }) => role && (role === "requested" ? "Requested" : "Joined");
  const url = path`/v1/communities/${community.name}/membership`;
  return toggle({ url, state: community.viewer, labelOf, invitation: "Join", onChange });
}

/** `labelOf` gives nothing for a state in which the tie does not exist. */
function toggle({ url, state, labelOf, invitation, onChange }) {
  const onclick = oneAtATime(async () => {
    try {
      state = (await (labelOf(state) ? remove(url) : put(url))) ?? {};
      show();
      onChange?.(state);
    } catch (problem) {
      toastProblem(problem);
    }
  });
  const button = h("button.button", { onclick });
  function show() {
    button.textContent = labelOf(state) || invitation;
    button.classList.toggle("primary", !labelOf(state));
  }
  show();
  return button;
}
