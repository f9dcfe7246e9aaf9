"""`kithly smoke`: uses a deployment as an app would, over HTTP alone."""
