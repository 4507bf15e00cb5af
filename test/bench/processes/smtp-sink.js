// Counts mails and drops them. A full SMTP server would take more of the cores than the senders do.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { offer } from './agent.js';

let mails = 0;
const server = createServer({ noDelay: true }, (socket) => {
  let [received, isInData] = ['', false];
  socket.setEncoding('latin1').write('220 sink\r\n');
  socket.on('error', () => socket.destroy());
  socket.on('data', (chunk) => {
    received += chunk;
    if (!received.endsWith(isInData ? '\r\n.\r\n' : '\r\n')) return;
    if (isInData) mails++;
    isInData = received === 'DATA\r\n';
    if (received === 'QUIT\r\n') socket.end('221 Bye\r\n');
    else socket.write(isInData ? '354 Go on\r\n' : '250 OK\r\n');
    received = '';
  });
});
await once(server.listen(process.env.PORT, '127.0.0.1'), 'listening');
offer({ mails: () => mails });
