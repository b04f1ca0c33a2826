import * as THREE from "three";

/** Frees the GPU's copies of all under `root`. What is drawn again is sent to it again. */
export function free(root: THREE.Object3D): void {
  root.traverse((node) => {
    if (node instanceof THREE.Mesh) {
      node.geometry.dispose();
      for (const material of [node.material].flat()) {
        Object.values(material).forEach((each) => each instanceof THREE.Texture && each.dispose());
        material.dispose();
      }
    }
  });
}
