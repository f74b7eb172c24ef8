/** For each file, the runs of GLSL that basic scenes do not use. The package's build moves them here; from source there are none. */
export default {} as Record<string, string[]>;
