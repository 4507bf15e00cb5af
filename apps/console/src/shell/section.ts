import type { ComponentType } from 'react';
import type { IconName } from '../ui/icon.js';

export interface Section {
  path: string;
  label: string;
  icon: IconName;
  /** Its heading in the navigation. Without one it comes first. */
  group?: 'Protection' | 'Directory' | 'Realm';
  /** Reads what follows its path with `useParams`, as `id` and `tab`. */
  page: ComponentType;
  defaultRealmOnly?: boolean;
}
