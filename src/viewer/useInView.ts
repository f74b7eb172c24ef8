import { type RefObject, useEffect, useState } from 'react';

/** Whether the element is within `margin` of being seen, in the page and in any scrolling box around it. */
export function useInView(element: RefObject<Element | null>, margin = '0px'): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const options = { rootMargin: margin, scrollMargin: margin };
    const observer = new IntersectionObserver((entries) => setInView(entries[entries.length - 1].isIntersecting), options);
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element, margin]);
  return inView;
}
