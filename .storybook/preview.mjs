/** @type {import('@storybook/react-vite').Preview} */
export default {
  tags: ['autodocs'],
  parameters: { controls: { expanded: true } },
};
