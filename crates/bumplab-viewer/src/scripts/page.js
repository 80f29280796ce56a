// Finding what the Rust put in the page.

/**
 * The first element inside `root` that matches `selector`. It must be there, and be a `type`.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * The text of the data block with this id.
 * @param {string} id
 * @returns {string}
 */
export function block(id) {
  return find(document, `#live-${id}`, HTMLScriptElement).text;
}

/**
 * Undoes `pack` in packing.rs.
 * @param {Packed} packed
 * @returns {Promise<ArrayBuffer>}
 */
export async function unpack({ id, stride }) {
  const text = atob(block(id));
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const inflated = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const changes = new Uint8Array(await new Response(inflated).arrayBuffer());
  const bytes = new Uint8Array(changes.length);
  for (let plane = 0, next = 0; plane < stride; plane++) {
    for (let i = plane, byte = 0; i < bytes.length; i += stride) {
      bytes[i] = byte = (byte + changes[next++]) & 255;
    }
  }
  return bytes.buffer;
}

/**
 * Records of `stride` bytes, in the data block `id`.
 * @typedef {{ id: string, stride: number }} Packed
 */

/**
 * @typedef {"colour" | "normal" | "height"} Role
 * @typedef {{ role: Role | "orm", width: number, height: number, range: number[], texels: Packed }} MapData
 * @typedef {{ vertices: Packed, triangles: Packed }} MeshData
 * @typedef {{ map: number, wrap: number[], nearest: boolean }} MapUse
 *
 * @typedef {object} MaterialData
 * @property {number[]} colour
 * @property {number} gloss
 * @property {number[][]} ormRange Occlusion, roughness and metal where their maps are black, and white.
 * @property {number[]} emission
 * @property {number} alphaCutoff
 * @property {number} normalScale
 * @property {number} depth From black to white, in the scene's units.
 * @property {number} textureWidth The side of one copy of the texture on the surface: 0 with no UVs.
 * @property {number} triangleUvArea
 * @property {boolean} doubleSided
 * @property {Record<Role, MapUse | null>} maps
 * @property {(MapUse | null)[]} finishMaps Those of occlusion, roughness, metal and emission.
 */

/**
 * A part has its own mesh, and a cage: that mesh made ready for displacement.
 * @template M
 * @typedef {object} Shape
 * @property {{ eye: number[], target: number[], focal: number, toLight: number[] }} shot
 * @property {number} radius
 * @property {number} area
 * @property {{ mesh: M, cage: M, material: MaterialData }[]} parts
 */

/** @typedef {{ backdrop: number[], studio: boolean, maps: MapData[], meshes: MeshData[], shapes: Shape<number>[] }} SceneData */
