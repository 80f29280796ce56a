// The shapes and maps that scene.rs put in the page, on the GPU. All figures share them.

import { upload } from "live/gpu.js";
import { MapMaker } from "live/maps.js";
import { Materials } from "live/materials.js";
import { block, unpack } from "live/page.js";

/** @import { MeshData, SceneData, Shape } from "live/page.js" */

/**
 * @typedef {{ vertices: GPUBuffer, triangles: GPUBuffer, vertexCount: number, triangleCount: number }} Mesh
 * @typedef {{ backdrop: number[], studio: boolean, materials: Materials, shapes: Shape<Mesh>[] }} Scene
 */

/**
 * @param {GPUDevice} device
 * @returns {Promise<Scene>}
 */
export async function loadScene(device) {
  /** @type {SceneData} */
  const data = JSON.parse(block("scene"));
  const maker = new MapMaker(device);
  const [maps, meshes] = await Promise.all([
    Promise.all(data.maps.map((map) => maker.fromPage(map))),
    Promise.all(data.meshes.map((mesh) => loadMesh(device, mesh))),
  ]);
  const shapes = data.shapes.map((shape) => ({
    ...shape,
    parts: shape.parts.map(({ mesh, cage, material }) => ({ mesh: meshes[mesh], cage: meshes[cage], material })),
  }));
  return { backdrop: data.backdrop, studio: data.studio, materials: new Materials(device, maker, maps, data.studio), shapes };
}

/**
 * @param {GPUDevice} device
 * @param {MeshData} mesh
 * @returns {Promise<Mesh>}
 */
async function loadMesh(device, mesh) {
  const [vertices, triangles] = await Promise.all([mesh.vertices, mesh.triangles].map(unpack));
  if (Math.max(vertices.byteLength, triangles.byteLength) > device.limits.maxStorageBufferBindingSize) {
    throw new Error("the mesh is too large for this GPU");
  }
  return {
    vertices: upload(device, GPUBufferUsage.STORAGE, vertices),
    triangles: upload(device, GPUBufferUsage.STORAGE, triangles),
    vertexCount: vertices.byteLength / mesh.vertices.stride,
    triangleCount: triangles.byteLength / mesh.triangles.stride,
  };
}
