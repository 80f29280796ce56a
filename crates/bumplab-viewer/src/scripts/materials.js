// Which maps each part wears: its own, or those that the reader has put in their place.

import { upload } from "live/gpu.js";
import { find } from "live/page.js";

/** @import { GpuMap, MapMaker } from "live/maps.js" */
/** @import { MapUse, MaterialData, Role } from "live/page.js" */

/** @type {Role[]} */
export const ROLES = ["colour", "normal", "height"];
/** @type {GPUAddressMode[]} */
const WRAPS = ["repeat", "clamp-to-edge", "mirror-repeat"];
/** @type {Omit<MapUse, "map">} */
const REPEATING = { wrap: [0, 0], nearest: false };
/** The linear colour of a part that has lost its colour map. */
const GREY = [0.6, 0.6, 0.6];

/** It sends a `change` event when a map comes or goes. */
export class Materials extends EventTarget {
  #device;
  #maker;
  #own;
  #studio;
  /** Whether the page's own maps are a sample, which gives way as a whole. */
  #sample;
  /** @type {Partial<Record<Role, GpuMap | null>>} */
  #chosen = {};
  /** @type {Map<MaterialData, GPUBindingResource[]>} */
  #resources = new Map();
  /** @type {Map<string, GPUTexture>} */
  #baked = new Map();
  /** @type {Map<GPUTexture, GPUTexture>} */
  #means = new Map();
  /** The name of each role's map: empty where there is none. */
  names = { colour: "", normal: "", height: "" };

  /**
   * @param {GPUDevice} device
   * @param {MapMaker} maker
   * @param {GpuMap[]} own
   * @param {boolean} studio Whether the light is that of step 23.
   */
  constructor(device, maker, own, studio) {
    super();
    this.#device = device;
    this.#maker = maker;
    this.#own = own;
    this.#studio = studio;
    const { dataset } = find(document, "#live-scene", HTMLScriptElement);
    this.#sample = "sample" in dataset;
    for (const role of ROLES) this.names[role] = dataset[role] ?? "";
  }

  /**
   * Puts a picture on every part.
   * @param {Role} role
   * @param {ImageBitmap} picture
   * @param {string} name
   */
  wear(role, picture, name) {
    const map = this.#maker.fromPicture(role, picture);
    if (this.#sample) for (const other of ROLES) this.remove(other);
    this.#sample = false;
    this.#choose(role, map, name);
  }

  /** @param {Role} role */
  remove(role) {
    this.#choose(role, null, "");
  }

  /**
   * @param {Role} role
   * @param {GpuMap | null} map
   * @param {string} name
   */
  #choose(role, map, name) {
    this.#chosen[role]?.texture.destroy();
    for (const texture of [...this.#baked.values(), ...this.#means.values()]) texture.destroy();
    this.#baked.clear();
    this.#means.clear();
    this.#resources.clear();
    [this.#chosen[role], this.names[role]] = [map, name];
    this.dispatchEvent(new Event("change"));
  }

  /**
   * The map that a part wears in one role, and the way to read it.
   * @param {MaterialData} material
   * @param {Role} role
   * @returns {(GpuMap & Omit<MapUse, "map">) | null}
   */
  worn(material, role) {
    const [chosen, use] = [this.#chosen[role], material.maps[role]];
    if (chosen === undefined) return use && { ...use, ...this.#own[use.map] };
    return chosen && material.textureWidth > 0 ? { ...REPEATING, ...chosen } : null;
  }

  /**
   * What group 2 of geometry.wgsl binds for a part.
   * @param {MaterialData} material
   * @returns {GPUBindingResource[]}
   */
  resources(material) {
    const resources = this.#resources.get(material) ?? this.#gather(material);
    this.#resources.set(material, resources);
    return resources;
  }

  /**
   * @param {MaterialData} material
   * @returns {GPUBindingResource[]}
   */
  #gather(material) {
    const [colour, normal, height] = ROLES.map((role) => this.worn(material, role));
    const { wrap = REPEATING.wrap, range = [0, 1], texture: heights = this.#maker.blank } = height ?? {};
    // Any depth but none would do, since the shader divides it out again.
    const texels = Math.sqrt(heights.width * heights.height);
    const bakedDepth = Math.max((material.depth / material.textureWidth) * texels || 0, 0.5);
    const key = JSON.stringify([material.maps.height?.map, wrap, bakedDepth.toPrecision(4)]);
    const baked = height && !normal && (this.#baked.get(key) ?? this.#maker.baked(heights, wrap, bakedDepth));
    if (baked) this.#baked.set(key, baked);
    const bumps = normal ?? (baked ? { texture: baked, wrap, nearest: false } : null);
    const means = bumps && this.#studio && (this.#means.get(bumps.texture) ?? this.#maker.means(bumps.texture));
    if (means) this.#means.set(bumps.texture, means);

    const replaced = this.#chosen.colour !== undefined && (colour || material.maps.colour);
    const numbers = [
      ...(replaced ? (colour ? [1, 1, 1] : GREY) : material.colour), material.gloss,
      ...wrap, ...range,
      material.alphaCutoff, material.normalScale, Number(normal !== null), Number(height !== null),
      material.depth, bakedDepth, material.triangleUvArea, 0,
      ...[...material.ormRange, material.emission].flatMap((vector) => [...vector, 0]),
    ];
    const buffer = upload(this.#device, GPUBufferUsage.UNIFORM, new Float32Array(numbers));
    /** @type {(map: { texture: GPUTexture } & Omit<MapUse, "map"> | null) => GPUBindingResource[]} */
    const filtered = (map) => {
      const { texture, wrap: [u, v], nearest } = map ?? { ...REPEATING, texture: this.#maker.blank };
      const sampler = this.#device.createSampler({
        addressModeU: WRAPS[u], addressModeV: WRAPS[v],
        magFilter: nearest ? "nearest" : "linear", minFilter: "linear", mipmapFilter: "linear",
      });
      return [texture.createView(), sampler];
    };
    const finish = material.finishMaps.map((use) => use && { ...use, ...this.#own[use.map] });
    return [
      { buffer }, ...[colour, normal, baked ? bumps : null].flatMap(filtered), heights.createView(),
      ...[means ? { ...bumps, texture: means, nearest: false } : null, ...finish].flatMap(filtered),
    ];
  }
}
