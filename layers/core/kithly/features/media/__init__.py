"""Images and video: uploads, the files that are served, and their use on posts and profiles."""
