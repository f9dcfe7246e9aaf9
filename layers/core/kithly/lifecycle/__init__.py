"""Engines for erasure, export, events and repair. Features declare their own parts."""
