"""`kithly import edges`: reading the file, then making its users and their follows."""
