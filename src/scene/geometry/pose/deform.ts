export { displace } from './displacement';
export { morph } from './morphs';
export { skin } from './skinning';
