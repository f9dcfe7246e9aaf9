"""AWS, the table, HTTP and the Lambda runtime. Nothing here knows a feature."""
