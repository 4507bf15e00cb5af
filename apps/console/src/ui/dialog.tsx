import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';

interface DialogProps {
  title: string;
  onClose: () => void;
  /** For Enter, and a button of type `submit` among the actions. */
  onSubmit?: () => void;
  actions: ReactNode;
  children: ReactNode;
}

/** Modal for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, onClose, onSubmit, actions, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  return createPortal(
    <dialog ref={dialog} className="dialog" aria-labelledby={titleId} onCancel={onClose}>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          // React passes events through a portal, up to a form that the dialog was opened from.
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <div className="card-body stack">
          <h2 id={titleId}>{title}</h2>
          {children}
        </div>
        <div className="card-footer">{actions}</div>
      </form>
    </dialog>,
    document.body,
  );
}
