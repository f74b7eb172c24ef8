import bunny from '@pmndrs/assets/models/bunny.glb.js';

export const dynamic = 'force-static';

/** A Draco file, which its package holds as a data URL. */
export const GET = () => new Response(Buffer.from(bunny.split(',')[1], 'base64'), { headers: { 'Content-Type': 'model/gltf-binary' } });
