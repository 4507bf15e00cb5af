import { type ReactNode, useEffect, useRef } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { SECTIONS } from '../routes.js';
import { CrashBarrier } from './crash-barrier.js';
import { NotFound } from './not-found.js';
import { useSession } from './session.js';
import { Sidebar } from './sidebar.js';

export function Shell(): ReactNode {
  const { realm } = useSession();
  const [location] = useLocation();
  const main = useRef<HTMLElement>(null);
  const sections = SECTIONS.filter(({ defaultRealmOnly }) => !defaultRealmOnly || realm.managesRealms);

  // As after a page load: the top is in view, and the keyboard starts at the content.
  useEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [location]);

  return (
    <div className="shell">
      <Sidebar sections={sections} />
      <main ref={main} tabIndex={-1} className="page">
        <CrashBarrier key={location}>
          <Switch>
            {sections.map(({ path, page: Page }) => (
              <Route key={path} path={path === '/' ? path : `${path}/:id?/:tab?`}>
                <Page />
              </Route>
            ))}
            <Route component={NotFound} />
          </Switch>
        </CrashBarrier>
      </main>
    </div>
  );
}
