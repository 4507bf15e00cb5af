import { Component, type ReactNode } from 'react';
import { EmptyState } from '../ui/feedback.js';

/** A page that throws leaves the navigation, and so the drafts of other pages, in place. */
export class CrashBarrier extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidCatch(error: Error): void {
    reportError(error);
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <EmptyState icon="alert" title="This page could not be shown">
        {this.state.error.message}
      </EmptyState>
    );
  }
}
