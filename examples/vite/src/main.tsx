import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { StillLife } from './StillLife';

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <StillLife />
  </StrictMode>,
);
