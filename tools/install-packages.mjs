// Lets `npm start` and `npm test` work on a fresh clone. It runs before anything is installed, so it imports only Node.
import { execSync, spawnSync } from 'node:child_process';

const isComplete = spawnSync('npm ls --include=dev', { shell: true, stdio: 'ignore' }).status === 0;

// Without scripts: our own `prepare` would build, which nothing here needs.
if (!isComplete) execSync('npm install --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
