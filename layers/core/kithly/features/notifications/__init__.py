"""Telling people what happened: notifications, subscriptions and live delivery."""
