import { Component, type ReactNode } from 'react';
import { Problem } from './loaded.js';

type Props = { resetOn: string; children: ReactNode };
type State = { error?: Error };

/** Keeps a fault in one page from blanking them all. React offers this only to a class. */
export class Crash extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override componentDidUpdate({ resetOn }: Props): void {
    if (this.state.error && resetOn !== this.props.resetOn) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Problem>This page failed, and reloading may help: {error.message}</Problem> : this.props.children;
  }
}
