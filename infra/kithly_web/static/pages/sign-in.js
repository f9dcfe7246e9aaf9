// Signing in, or up.

import { signIn, signUp } from "../api/accounts.js";
import { h } from "../lib/dom.js";
import { field, form } from "../parts/form.js";
import { page, tabs } from "../parts/page.js";

const USERNAME = { autocomplete: "username", autocapitalize: "none", spellcheck: false };

export function signInPage() {
  return page(
    "Welcome",
    tabs({ "I have an account": signInForm, "I am new": signUpForm }),
    h("p.footnote", "The demo account has no password: open the link that the server printed."),
  );
}

function signInForm() {
  return form(
    "card.stack",
    signIn,
    field("Username or email", { name: "login", ...USERNAME }),
    field("Password", { name: "password", type: "password", autocomplete: "current-password" }),
    h("button.button.primary", "Sign in"),
  );
}

function signUpForm() {
  const password = { type: "password", autocomplete: "new-password", minlength: 8 };
  return form(
    "card.stack",
    signUp,
    field("Username", { name: "username", ...USERNAME }),
    field("Email", { name: "email", type: "email", autocomplete: "email" }),
    field("Password", { name: "password", ...password }),
    h("button.button.primary", "Sign up"),
  );
}
