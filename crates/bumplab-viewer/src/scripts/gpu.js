// The little of WebGPU that every figure needs.

/**
 * Asks for a GPU that takes maps and meshes as large as it can. A failure's message is for the reader.
 * @returns {Promise<GPUDevice>}
 */
export async function openDevice() {
  if (!navigator.gpu) throw new Error("this browser has no WebGPU");
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error("this browser offers no GPU for WebGPU");
  const { maxTextureDimension2D, maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({
    requiredLimits: { maxTextureDimension2D, maxBufferSize, maxStorageBufferBindingSize },
  });
}

/**
 * A buffer that holds `data`.
 * @param {GPUDevice} device
 * @param {GPUBufferUsageFlags} usage
 * @param {BufferSource} data
 * @returns {GPUBuffer}
 */
export function upload(device, usage, data) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/**
 * Binds `resources` in order, from binding 0.
 * @param {GPUDevice} device
 * @param {GPUBindGroupLayout} layout
 * @param {GPUBindingResource[]} resources
 * @returns {GPUBindGroup}
 */
export function bind(device, layout, resources) {
  return device.createBindGroup({ layout, entries: resources.map((resource, binding) => ({ binding, resource })) });
}

/**
 * A pipeline that runs one fragment function for every pixel, by drawing one large triangle.
 * @param {GPUDevice} device
 * @param {GPUShaderModule} module
 * @param {string} entryPoint
 * @param {GPUTextureFormat} format
 * @returns {GPURenderPipeline}
 */
export function covering(device, module, entryPoint, format) {
  const fragment = { module, entryPoint, targets: [{ format }] };
  return device.createRenderPipeline({ layout: "auto", vertex: { module, entryPoint: "cover" }, fragment });
}

/**
 * Fills `view` through a pipeline from {@link covering}.
 * @param {GPUDevice} device
 * @param {GPURenderPipeline} pipeline
 * @param {GPUBindGroup} inputs
 * @param {GPUTextureView} view
 */
export function cover(device, pipeline, inputs, view) {
  const commands = device.createCommandEncoder();
  const pass = commands.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, inputs);
  pass.draw(3);
  pass.end();
  device.queue.submit([commands.finish()]);
}

/**
 * Paints pictures with a shader whose inputs are a uniform buffer of up to eight numbers, and `maps`.
 * @param {GPUDevice} device
 * @param {GPUShaderModule} module
 * @param {GPUTextureView[]} [maps]
 * @returns {(target: GPUTexture, inputs: number[]) => void}
 */
export function painter(device, module, maps = []) {
  const pipeline = covering(device, module, "paint", navigator.gpu.getPreferredCanvasFormat());
  const buffer = upload(device, GPUBufferUsage.UNIFORM, new Float32Array(8));
  const group = bind(device, pipeline.getBindGroupLayout(0), [{ buffer }, ...maps]);
  return (target, inputs) => {
    device.queue.writeBuffer(buffer, 0, new Float32Array(inputs));
    cover(device, pipeline, group, target.createView());
  };
}
