export const hooks = {
  /**
   * A tarball holds no sources, so its manifest keeps nothing that serves only the checkout. The root is private so that
   * only its tarball can be published.
   */
  beforePacking({ scripts, devDependencies, packageManager, private: _, ...manifest }) {
    return JSON.parse(JSON.stringify(manifest, (key, value) => (key === '@x/source' ? undefined : value)));
  },
};
