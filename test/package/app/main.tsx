import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
// The test writes this file from the README.
import { Marble } from './Marble';

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Marble />
  </StrictMode>,
);
