"""Reads descriptions of creatures, and makes their meshes and textures."""
