"""The form under the preview of an import."""
