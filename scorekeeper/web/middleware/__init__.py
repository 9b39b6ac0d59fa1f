"""What runs around every view: headers, the proxy, limits and polling."""
