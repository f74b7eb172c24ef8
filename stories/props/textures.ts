import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from 'three';

function painted(size: number, paint: (context: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  paint(canvas.getContext('2d')!);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, wrapS: RepeatWrapping, wrapT: RepeatWrapping });
}

export const checker = (light: string, dark: string) =>
  painted(256, (context) => {
    context.fillStyle = light;
    context.fillRect(0, 0, 256, 256);
    context.fillStyle = dark;
    context.fillRect(0, 0, 128, 128);
    context.fillRect(128, 128, 128, 128);
  });

export const walnut = () =>
  painted(512, (context) => {
    const image = context.createImageData(512, 512);
    for (let i = 0; i < 512 * 512; i++) {
      const [x, y] = [(i % 512) / 512, Math.floor(i / 512) / 512];
      const across = y + 0.025 * Math.sin(5 * x + 9 * y) + 0.008 * Math.sin(13 * x - 21 * y);
      const grain = 0.5 * Math.sin(150 * across + 3 * Math.sin(37 * across)) + 0.3 * Math.sin(610 * across) + 0.5 * Math.sin(23 * across);
      image.data.set([104 + 17 * grain, 66 + 13 * grain, 40 + 9 * grain, 255], 4 * i);
    }
    context.putImageData(image, 0, 0);
  });
