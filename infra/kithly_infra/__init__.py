"""Everything that does not ship to Lambda: the CDK app, the local runtime and the commands."""
