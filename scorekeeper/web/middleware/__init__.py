"""What runs around every view: headers, the proxy, the health check, limits and polling."""
