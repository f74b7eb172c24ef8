import apartment from '@pmndrs/assets/hdri/apartment.exr';
import warehouse from '@pmndrs/assets/hdri/warehouse.exr';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { Environment, Model, PathTracedScene, Plane } from 'react-path-traced';
import { teaSetUrl } from './props/teaSet';
import { frame, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

const GLAZES = { teal: '#1d6a70', celadon: '#a9c7b0', oxblood: '#7c1a18', ivory: '#efe7d6' };
const ROOMS = { studio: undefined, apartment, warehouse };

interface Args extends ViewerArgs {
  glaze: keyof typeof GLAZES;
  room: keyof typeof ROOMS;
  roomRotation: number;
  table: boolean;
}

let file: Promise<string> | undefined;

/**
 * A glTF file, framed automatically. `materials` changes its glaze by name, with no new load.
 * Without an `<Environment>` the built-in studio lights it.
 */
const meta: Meta<Args> = {
  title: 'Showroom/Product model',
  // The generated source would spell out the panorama's whole data URL.
  parameters: { docs: { source: { type: 'code' } } },
  args: { glaze: 'teal', room: 'studio', roomRotation: 0, table: true, ...viewerArgs },
  argTypes: {
    glaze: { control: 'inline-radio', options: Object.keys(GLAZES) },
    room: { description: 'The built-in studio, or an EXR panorama.', control: 'inline-radio', options: Object.keys(ROOMS) },
    roomRotation: { description: 'Turns the panorama, in radians.', if: { arg: 'room', neq: 'studio' }, ...range(0, 6.28, 0.01) },
    table: { description: 'An endless plane, which framing leaves out.', control: 'boolean' },
    ...viewerArgTypes,
  },
  loaders: [async () => ({ src: await (file ??= teaSetUrl(GLAZES.teal)) })],
};
export default meta;

export const ProductModel: StoryObj<Args> = {
  name: 'Product model',
  render: ({ glaze, room, roomRotation, table, ...viewer }, { loaded }) => (
    <PathTracedScene alt={`A ${glaze} tea set on a walnut tray`} camera={{ fov: 22 }} background="#ece8e1" style={frame('3 / 2')} {...viewer}>
      <Model src={loaded.src} materials={{ Glaze: { color: GLAZES[glaze] } }} />
      {ROOMS[room] && <Environment src={ROOMS[room]} rotation={roomRotation} />}
      {table && <Plane rotation={[-Math.PI / 2, 0, 0]} color="#d3cdc3" />}
    </PathTracedScene>
  ),
};
