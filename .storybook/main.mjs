import { mergeConfig } from 'vite';
import { fromSource } from '../tools/vite.mjs';

/** @type {import('@storybook/react-vite').StorybookConfig} */
export default {
  framework: '@storybook/react-vite',
  stories: ['../stories/**/*.stories.tsx'],
  addons: ['@storybook/addon-docs'],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: { sidebarOnboardingChecklist: false },
  // The default reader does not follow imported types, and most props are declared in shared ones.
  typescript: { reactDocgen: 'react-docgen-typescript' },
  viteFinal: (config) => mergeConfig(config, fromSource()),
};
