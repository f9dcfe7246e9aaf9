"""What every endpoint shares: its declaration, the gate, errors and paging."""
