// Draws a shape twice, with one technique on each side of the divider.

import { bind, upload } from "live/gpu.js";

/** @import { Shape } from "live/page.js" */
/** @import { Mesh, Scene } from "live/scene.js" */

/** @typedef {Record<"front" | "both" | "frames", GPURenderPipeline>} Pipelines */

/**
 * @typedef {object} Settings
 * @property {Pipelines} pipelines
 * @property {number[]} eye
 * @property {number[][]} axes The picture's right and up.
 * @property {number} focal The distance at which the picture's shorter side is two units long.
 * @property {number[]} toLight
 * @property {number[]} techniques On the left, and on the right.
 * @property {boolean} leftInTangentSpace
 * @property {number} divider
 * @property {number} cuts
 * @property {number} pixelRatio
 * @property {(name: string) => number} control
 */

export const DISPLACE = 3;
const SAMPLES = 4;
/** More frames than this would hide the shape, so some vertices go without. */
const MOST_FRAMES = 1500;
const VIEW_FLOATS = 32;

export class Renderer {
  #device;
  #scene;
  #layouts;
  #views;
  /** @type {GPUTexture[]} */
  #attachments = [];
  /** @type {Map<number, GPUBuffer>} */
  #grids = new Map();

  /**
   * @param {GPUDevice} device
   * @param {Scene} scene
   */
  constructor(device, scene) {
    this.#device = device;
    this.#scene = scene;
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    /** @type {Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">[]} */
    const [uniform, storage, unfiltered, ...filtered] = [
      { buffer: {} }, { buffer: { type: "read-only-storage" } }, { texture: { sampleType: "unfilterable-float" } },
      { texture: {} }, { sampler: {} },
    ];
    const maps = (/** @type {number} */ count) => Array.from({ length: count }, () => filtered).flat();
    this.#layouts = [[uniform], [storage, storage], [uniform, ...maps(3), unfiltered, ...maps(5)]].map((group) =>
      device.createBindGroupLayout({ entries: group.map((entry, binding) => ({ binding, visibility, ...entry })) }));
    this.#views = [0, 1].map(() => upload(device, GPUBufferUsage.UNIFORM, new Float32Array(VIEW_FLOATS)));
  }

  /**
   * @param {GPUShaderModule} module
   * @returns {Pipelines}
   */
  pipelines(module) {
    const device = this.#device;
    const layout = device.createPipelineLayout({ bindGroupLayouts: this.#layouts });
    const constants = { STUDIO: Number(this.#scene.studio) };
    /** @type {(vertex: string, fragment: string, primitive: GPUPrimitiveState) => GPURenderPipeline} */
    const pipeline = (vertex, fragment, primitive) => device.createRenderPipeline({
      layout,
      primitive,
      vertex: { module, entryPoint: vertex },
      fragment: { module, entryPoint: fragment, constants, targets: [{ format: navigator.gpu.getPreferredCanvasFormat() }] },
      depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "greater" },
      multisample: { count: SAMPLES },
    });
    return {
      front: pipeline("place", "paint", { cullMode: "back" }),
      both: pipeline("place", "paint", {}),
      frames: pipeline("place_axis", "paint_axis", { topology: "triangle-strip" }),
    };
  }

  /**
   * @param {GPUTexture} target
   * @param {Shape<Mesh>} shape
   * @param {Settings} settings
   * @returns {number[]} The number of triangles on each side.
   */
  draw(target, shape, settings) {
    const [view, depth] = this.#attachmentsFor(target).map((texture) => texture.createView());
    const clearValue = [...this.#scene.backdrop.map((byte) => byte / 255), 1];
    const commands = this.#device.createCommandEncoder();
    const pass = commands.beginRenderPass({
      colorAttachments: [{ view, resolveTarget: target.createView(), clearValue, loadOp: "clear", storeOp: "discard" }],
      depthStencilAttachment: { view: depth, depthClearValue: 0, depthLoadOp: "clear", depthStoreOp: "discard" },
    });
    const edges = [0, Math.round(settings.divider * target.width), target.width];
    const triangles = settings.techniques.map((technique, side) => {
      if (edges[side] === edges[side + 1]) return 0;
      const stride = this.#writeView(side, target, shape, settings);
      pass.setScissorRect(edges[side], 0, edges[side + 1] - edges[side], target.height);
      pass.setBindGroup(0, bind(this.#device, this.#layouts[0], [{ buffer: this.#views[side] }]));
      let drawn = 0;
      for (const { mesh, cage, material } of shape.parts) {
        const displaced = technique === DISPLACE && this.#scene.materials.worn(material, "height") !== null;
        const [coarse, cuts] = displaced ? [cage, settings.cuts] : [mesh, 1];
        pass.setBindGroup(2, bind(this.#device, this.#layouts[2], this.#scene.materials.resources(material)));
        this.#use(pass, material.doubleSided ? settings.pipelines.both : settings.pipelines.front, coarse);
        pass.setIndexBuffer(this.#grid(cuts), "uint32");
        pass.drawIndexed(3 * cuts * cuts, coarse.triangleCount);
        drawn += cuts * cuts * coarse.triangleCount;
        if (!settings.control("frames")) continue;
        this.#use(pass, settings.pipelines.frames, mesh);
        pass.draw(4, 3 * Math.ceil(mesh.vertexCount / stride));
      }
      return drawn;
    });
    pass.end();
    this.#device.queue.submit([commands.finish()]);
    return triangles;
  }

  /**
   * Fills in `View` of geometry.wgsl.
   * @param {number} side
   * @param {GPUTexture} target
   * @param {Shape<Mesh>} shape
   * @param {Settings} settings
   * @returns {number} How many vertices there are to each frame that is drawn.
   */
  #writeView(side, { width, height }, shape, settings) {
    const { eye, axes, focal, toLight, techniques, leftInTangentSpace, cuts, pixelRatio, control } = settings;
    const vertices = shape.parts.reduce((sum, { mesh }) => sum + mesh.vertexCount, 0);
    const stride = Math.ceil(vertices / MOST_FRAMES);
    const frameLength = Math.min(0.55 * Math.sqrt((shape.area * stride) / vertices), 0.2 * shape.radius);
    this.#device.queue.writeBuffer(this.#views[side], 0, new Float32Array([
      ...eye, shape.radius / 100,
      ...axes[0], focal * Math.min(width, height),
      ...axes[1], techniques[side],
      ...toLight, control("depth"),
      width, height, cuts, 2 ** control("steps"),
      ...["show", "wireframe", "flip", "ignore", "shadows"].map(control),
      frameLength, stride, 2 * pixelRatio,
      Number(side === 0 && leftInTangentSpace),
    ]));
    return stride;
  }

  /**
   * @param {GPURenderPassEncoder} pass
   * @param {GPURenderPipeline} pipeline
   * @param {Mesh} mesh
   */
  #use(pass, pipeline, { vertices, triangles }) {
    pass.setPipeline(pipeline);
    pass.setBindGroup(1, bind(this.#device, this.#layouts[1], [{ buffer: vertices }, { buffer: triangles }]));
  }

  /**
   * The `cuts`² small triangles of one large one. Its points are numbered as in a square grid.
   * @param {number} cuts
   * @returns {GPUBuffer}
   */
  #grid(cuts) {
    const known = this.#grids.get(cuts);
    if (known) return known;
    const corners = [];
    for (let row = 0; row < cuts; row++) {
      for (let column = 0; column + row < cuts; column++) {
        const [low, high] = [row * (cuts + 1) + column, (row + 1) * (cuts + 1) + column];
        corners.push(low, low + 1, high);
        if (column + row + 1 < cuts) corners.push(low + 1, high + 1, high);
      }
    }
    const grid = upload(this.#device, GPUBufferUsage.INDEX, new Uint32Array(corners));
    this.#grids.set(cuts, grid);
    return grid;
  }

  /**
   * The colours and depths of all samples.
   * @param {GPUTexture} target
   * @returns {GPUTexture[]}
   */
  #attachmentsFor({ width, height, format }) {
    const [old] = this.#attachments;
    if (old?.width !== width || old.height !== height) {
      for (const texture of this.#attachments) texture.destroy();
      /** @type {GPUTextureFormat[]} */
      const formats = [format, "depth32float"];
      const shared = { size: [width, height], sampleCount: SAMPLES, usage: GPUTextureUsage.RENDER_ATTACHMENT };
      this.#attachments = formats.map((each) => this.#device.createTexture({ ...shared, format: each }));
    }
    return this.#attachments;
  }
}
