import { Component, type ReactNode } from 'react';
import type { Controller } from '../react/control/Controller';
import { toError } from '../react/control/Problems';
import { useProblem } from '../react/control/useProblem';

interface Props {
  controller: Controller;
  /** Tries again whenever the children change. */
  retries?: boolean;
  children?: ReactNode;
}

interface State {
  error?: Error;
}

/** Turns what its children throw into a problem of the viewer, so that the host page lives on. */
export class Boundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(thrown: unknown): State {
    return { error: toError(thrown) };
  }

  override componentDidUpdate(before: Props, stateBefore: State): void {
    const { retries, children } = this.props;
    if (retries && stateBefore.error && this.state.error && before.children !== children) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Halt controller={this.props.controller} error={error} /> : this.props.children;
  }
}

function Halt({ controller, error }: { controller: Controller; error: Error }) {
  useProblem(controller, error, true);
  return null;
}
