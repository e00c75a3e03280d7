import { Refusal } from '@archloom/core/model';
import type { ApprovalMode } from '@archloom/core/protocol';
import { rememberedApproval } from './approval-settings';
import { stricterApproval } from './editing';
import { ModelFolder } from './model-folder';
import type { OpenModel } from './open-model';
import { confine, isInside } from './paths';
import type { Workspace } from './workspace';

/** What a server was started on, as real paths. */
export interface Home {
  readonly root: string;
  readonly model?: string;
}

/** The workspace for an agent that another process forwards: only what that process and this one would both allow. */
export class GuestFolder extends ModelFolder {
  /** The model that the guest was started on. Its path would not do, since another model can take that after a move. */
  private own?: OpenModel;

  constructor(
    private readonly owner: Workspace,
    private readonly home: Home,
    /** The guest's own `--approval`. */
    private readonly asked?: ApprovalMode,
  ) {
    super(isInside(owner.root, home.root) ? home.root : owner.root, owner.readOnly, owner.newSeed, home.root);
    this.own = this.models.find(({ file }) => file === home.model);
  }

  get approval(): ApprovalMode {
    const own = this.asked ?? rememberedApproval(this.home.root) ?? rememberedApproval(this.owner.root) ?? 'all';
    return stricterApproval(own, this.owner.approval);
  }

  get models(): OpenModel[] {
    return this.owner.models.filter(({ file }) => isInside(this.root, file));
  }

  override resolve(reference: string): string {
    if (isInside(this.owner.root, confine(this.home.root, reference))) return super.resolve(reference);
    throw new Refusal(
      'NOT_ALLOWED',
      `Your calls go to another Archloom, which has your model open and serves only ${this.relative(this.owner.root)}.`,
      'Give a path inside that folder, or ask your user to start that Archloom on the whole of yours.',
    );
  }

  async open(reference: string): Promise<OpenModel> {
    return this.owner.open(this.locate(reference));
  }

  override async choose(reference: string | undefined): Promise<OpenModel> {
    if (reference || !this.home.model) return super.choose(reference);
    return (this.own ??= await this.open(this.home.model));
  }
}
