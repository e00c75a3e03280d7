import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from './scratch';

/** A self-signed certificate for names such as `IP:127.0.0.1`, with the options that serve it. */
export function certificateFor(names) {
  const folder = scratchFolder();
  const [cert, key] = [path.join(folder, 'cert.pem'), path.join(folder, 'key.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=archloom';
  execFileSync('openssl', [...request.split(' '), '-addext', `subjectAltName=${names}`, '-out', cert, '-keyout', key], {
    stdio: 'ignore',
  });
  return { cert, ca: readFileSync(cert), options: ['--tls-cert', cert, '--tls-key', key] };
}
