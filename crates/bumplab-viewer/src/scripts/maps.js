// Maps on the GPU, with their mip levels.

import { bind, cover, covering, upload } from "live/gpu.js";
import { block, unpack } from "live/page.js";

/** @import { MapData, Role } from "live/page.js" */

/**
 * A map, and for heights the lowest and the highest in it.
 * @typedef {{ texture: GPUTexture, range: number[] }} GpuMap
 */

/** @type {Record<MapData["role"], GPUTextureFormat>} */
const FORMATS = { colour: "rgba8unorm-srgb", normal: "rgb10a2unorm", height: "r32float", orm: "rgba8unorm" };

export class MapMaker {
  #device;
  #module;
  /** @type {Map<string, GPURenderPipeline>} */
  #pipelines = new Map();

  /** @param {GPUDevice} device */
  constructor(device) {
    this.#device = device;
    this.#module = device.createShaderModule({ code: block("shader-maps") });
    /** One white texel, for a material that lacks a map. */
    this.blank = this.#create(FORMATS.colour, 1, 1);
    device.queue.writeTexture({ texture: this.blank }, Uint8Array.of(255, 255, 255, 255), {}, [1, 1]);
  }

  /**
   * A map that the page carries.
   * @param {MapData} map
   * @returns {Promise<GpuMap>}
   */
  async fromPage({ role, width, height, range, texels }) {
    const texture = this.#create(FORMATS[role], width, height);
    const bytes = await unpack(texels);
    const data = texels.stride === 2 ? Float32Array.from(new Uint16Array(bytes), (step) => step / 65535) : bytes;
    this.#device.queue.writeTexture({ texture }, data, { bytesPerRow: 4 * width }, [width, height]);
    return { texture: this.#withLevels(texture), range };
  }

  /**
   * A map that the reader gave.
   * @param {Role} role
   * @param {ImageBitmap} source
   * @returns {GpuMap}
   */
  fromPicture(role, source) {
    const { width, height } = source;
    const texture = this.#create(FORMATS[role], width, height);
    const copy = role === "height" ? this.#create("rgba8unorm", width, height) : texture;
    this.#device.queue.copyExternalImageToTexture({ source }, { texture: copy, premultipliedAlpha: false }, [width, height]);
    if (copy !== texture) {
      this.#fill(texture, 0, "heights", [level(copy, 0)]);
      copy.destroy();
    }
    return { texture: this.#withLevels(texture), range: [0, 1] };
  }

  /**
   * The normal map of a height map.
   * @param {GPUTexture} heights
   * @param {number[]} wrap
   * @param {number} depth From black to white, in texels.
   * @returns {GPUTexture}
   */
  baked(heights, wrap, depth) {
    const texture = this.#create(FORMATS.normal, heights.width, heights.height);
    const buffer = upload(this.#device, GPUBufferUsage.UNIFORM, Float32Array.of(...wrap, depth, 0));
    this.#fill(texture, 0, "normals", [level(heights, 0), { buffer }]);
    return this.#withLevels(texture);
  }

  /**
   * The levels of a normal map from its second on, as they are before they are renormalised.
   * @param {GPUTexture} normals
   * @returns {GPUTexture}
   */
  means(normals) {
    const texture = this.#create("rgba16float", Math.max(normals.width >> 1, 1), Math.max(normals.height >> 1, 1));
    this.#fill(texture, 0, "mean_normals", [level(normals, 0)]);
    return this.#withLevels(texture);
  }

  /**
   * @param {GPUTextureFormat} format
   * @param {number} width
   * @param {number} height
   * @returns {GPUTexture}
   */
  #create(format, width, height) {
    const [side, limit] = [Math.max(width, height), this.#device.limits.maxTextureDimension2D];
    if (side > limit) throw new Error(`a map of ${width}×${height} is past this GPU's limit of ${limit} a side`);
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    return this.#device.createTexture({ format, size: [width, height], mipLevelCount: 32 - Math.clz32(side), usage });
  }

  /**
   * @param {GPUTexture} texture
   * @returns {GPUTexture}
   */
  #withLevels(texture) {
    const halve = texture.format === FORMATS.normal ? "halve_normals" : "halve";
    for (let next = 1; next < texture.mipLevelCount; next++) this.#fill(texture, next, halve, [level(texture, next - 1)]);
    return texture;
  }

  /**
   * Fills one level with a function of maps.wgsl.
   * @param {GPUTexture} texture
   * @param {number} number
   * @param {string} entryPoint
   * @param {GPUBindingResource[]} inputs
   */
  #fill(texture, number, entryPoint, inputs) {
    const key = `${entryPoint} ${texture.format}`;
    const pipeline = this.#pipelines.get(key) ?? covering(this.#device, this.#module, entryPoint, texture.format);
    this.#pipelines.set(key, pipeline);
    cover(this.#device, pipeline, bind(this.#device, pipeline.getBindGroupLayout(0), inputs), level(texture, number));
  }
}

/**
 * @param {GPUTexture} texture
 * @param {number} baseMipLevel
 * @returns {GPUTextureView}
 */
function level(texture, baseMipLevel) {
  return texture.createView({ baseMipLevel, mipLevelCount: 1 });
}
