// An uncompressed zip whose parts stay on disk until they are sent.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});
const NAMES_ARE_UTF8 = 0x800;

async function checksumOf(file) {
  let sum = -1;
  const reader = file.stream().getReader();
  for (let part; !(part = await reader.read()).done; ) {
    const bytes = part.value;
    for (let at = 0; at < bytes.length; at++) sum = CRC_TABLE[(sum ^ bytes[at]) & 255] ^ (sum >>> 8);
  }
  return ~sum >>> 0;
}

const two = (value) => [value & 255, (value >>> 8) & 255];
const four = (value) => [...two(value), ...two(value >>> 16)];

export async function zipOf(files, onProgress) {
  const parts = [];
  const index = [];
  let offset = 0;
  for (const [done, file] of files.entries()) {
    onProgress(done);
    const name = new TextEncoder().encode(file.webkitRelativePath);
    // Version needed, flags, method, time and date, checksum, both sizes, name and extra lengths.
    const common = [
      ...two(20), ...two(NAMES_ARE_UTF8), ...two(0), ...four(0), ...four(await checksumOf(file)),
      ...four(file.size), ...four(file.size), ...two(name.length), ...two(0),
    ];
    const header = Uint8Array.from([...four(0x04034b50), ...common, ...name]);
    parts.push(header, file);
    index.push(
      Uint8Array.from([
        ...four(0x02014b50), ...two(20), ...common, ...Array(10).fill(0), ...four(offset), ...name,
      ]),
    );
    offset += header.length + file.size;
  }
  const indexBytes = index.reduce((sum, entry) => sum + entry.length, 0);
  const end = Uint8Array.from([
    ...four(0x06054b50), ...four(0), ...two(files.length), ...two(files.length),
    ...four(indexBytes), ...four(offset), ...two(0),
  ]);
  return new Blob([...parts, ...index, end]);
}
