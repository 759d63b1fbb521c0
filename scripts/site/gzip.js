import { gzip } from "libdeflate";

const SLOWEST_AND_SMALLEST = 12;

/**
 * Some 4% smaller than zlib at its best, for the files that reach a user as we have packed them.
 * @param {Uint8Array} bytes
 * @returns {Buffer}
 */
export function smallestGzip(bytes) {
  return Buffer.from(gzip(bytes, SLOWEST_AND_SMALLEST));
}
