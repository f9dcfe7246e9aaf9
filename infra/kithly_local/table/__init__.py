"""The local DynamoDB table: moto's expressions, over storage that stays fast as it grows."""
