"""The CDK app, derived from the functions' declarations."""
