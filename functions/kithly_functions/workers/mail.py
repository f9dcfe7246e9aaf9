from kithly.platform.runtime.worker import Worker
from kithly_functions.accounts.mail import mail_codes, mail_notices

handler = Worker(mail_codes, mail_notices, memory_mb=512)
