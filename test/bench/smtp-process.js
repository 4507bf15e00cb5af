// A mail server for `fork`, so that parsing mail does not hold up the process that measures.
import { startSmtp } from '../support/smtp.js';

const smtp = await startSmtp();
process.on('message', () => process.send(smtp.received.length));
process.on('disconnect', () => process.exit());
process.send(smtp.url);
