"""What Lambda does with a new container: import the handler, then call it. Run as a program."""

import importlib
import json
import sys
import time

module, event, requests = sys.argv[1], json.loads(sys.argv[2]), int(sys.argv[3])
handler = importlib.import_module(module).handler
answer = handler(event, None)
report = {"answer": answer, "answered_at": time.time(), "cpu_ms": [1000 * time.process_time()]}
for _ in range(requests - 1):
    time.sleep(1)  # Until the caches are empty.
    began = time.process_time()
    handler(event, None)
    report["cpu_ms"].append(1000 * (time.process_time() - began))
with open("/proc/self/status") as status:  # noqa: PTH123 (pathlib would be charged to the start)
    (report["memory_kb"],) = (int(line.split()[1]) for line in status if "VmHWM" in line)
print(json.dumps(report))
