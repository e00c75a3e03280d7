export { gzipSync } from 'fflate';

export function gzip(bytes: Uint8Array<ArrayBuffer>, done: (error: unknown, gzipped?: Uint8Array) => void): void {
  new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream('gzip')))
    .arrayBuffer()
    .then((gzipped) => done(null, new Uint8Array(gzipped)), done);
}
